"""The PNG pictures on cards and their alt text: pure functions, safe to call from any thread."""
