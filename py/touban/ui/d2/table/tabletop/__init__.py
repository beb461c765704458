"""Keeping a fight in step with the tokens and tracker of Roll20 or Foundry."""
