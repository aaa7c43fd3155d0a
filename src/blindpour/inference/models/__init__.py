"""The judge models, and the scores in the form that they take."""
