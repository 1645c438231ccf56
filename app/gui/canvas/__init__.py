"""The widget that draws a record and turns mouse input into a selection.

It has no access to the project.
"""
