"""The queue of jobs, and the worker's process."""
