"""Drawing. Pillow is imported only once a picture is really drawn."""
