"""The screens that hand out macros and scripts."""
