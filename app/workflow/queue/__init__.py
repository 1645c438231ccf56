"""What to label next: the worker ranks now and then, and serving filters that ranking live."""
