"""One script per page. `dashboards.ui.frame` lists them."""
