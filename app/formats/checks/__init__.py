"""Keeps label markup and personal details from being imported unnoticed."""
