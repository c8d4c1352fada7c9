"""The file formats that bocere reads and writes."""
