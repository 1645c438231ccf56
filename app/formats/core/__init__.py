"""What every reader and writer uses: contexts, errors, limits and the building of records."""
