"""Choose what each annotator labels next.

The worker stores a ranking from time to time, and each read of the queue filters that ranking.
"""
