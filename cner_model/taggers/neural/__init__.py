"""The neural models. `training.train` is the entry point, and `settings` defines each model."""
