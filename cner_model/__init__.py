"""Entity recognition that knows nothing of databases or windows."""
