"""What every test needs: up-to-date templates and catalogs, and repeatable property tests."""

from unittest import mock

from hypothesis import HealthCheck, settings
from hypothesis.internal.conjecture import providers

from sitebuild.generate import generate

# A source that does not compile fails tests/sitebuild/test_generate.py and the tests that use it.
generate()

settings.register_profile(
    "repeatable", derandomize=True, deadline=None, suppress_health_check=[HealthCheck.too_slow]
)
settings.load_profile("repeatable")
# Hypothesis also draws on the literals of whatever is imported so far, and has no setting for it.
# A test's examples would then depend on which tests ran before it.
mock.patch.object(providers, "_get_local_constants", providers.Constants).start()
