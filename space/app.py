"""The bocere demo. The page in `page/` keeps each visitor's work, and `server/` answers its questions."""

from server.routes import app

if __name__ == "__main__":
    # Files come in the requests themselves, so Gradio's own uploads, which go to the disk, are shut.
    app.launch(max_file_size=1, run_history=False, ssr_mode=False, enable_monitoring=False)
