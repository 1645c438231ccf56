"""Compare models and simulate active learning on a labelled corpus, without a project."""
