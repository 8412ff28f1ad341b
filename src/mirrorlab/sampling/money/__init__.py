"""Prices, the budget, and forecasts of cost."""
