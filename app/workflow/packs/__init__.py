"""Write an annotator's records to a pack, which is a project file, and merge the work back."""
