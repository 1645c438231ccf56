"""The worker, which trains and runs models outside the window's process."""
