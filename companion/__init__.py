"""The companion: rules, match log, referee, practice table, web pages and command line."""
