"""The demo's server. It keeps nothing of a visitor: each request brings the sentences that it is about."""

import os

os.environ.setdefault("GRADIO_ANALYTICS_ENABLED", "False")
