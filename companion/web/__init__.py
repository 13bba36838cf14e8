"""The tablet's pages and the HTTP API behind them."""
