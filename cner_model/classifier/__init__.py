"""The yes-or-no classifier that the models of relations, attributes and codes are built on.

A linear model scores each candidate from hashed features. A small network may then correct that
score from numeric features, such as the scores of rival candidates. Prediction needs only NumPy.
"""
