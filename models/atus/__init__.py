"""The American Time Use Survey (US Bureau of Labor Statistics): one diary day from each respondent."""
