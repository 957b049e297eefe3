"""Trains the model of frames and roles, which reads sentences through the finished parser."""
