"""Write an annotator's share as a file, and merge it back."""
