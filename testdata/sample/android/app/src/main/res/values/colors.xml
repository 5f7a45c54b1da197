<?xml version="1.0" encoding="utf-8"?>
<resources>
    <color name="primary">#FF1565C0</color>
    <color name="danger">#FFC62828</color>
    <color name="background">#FFFFFFFF</color>
    <color name="surface">#FFEEF1F5</color>
    <color name="text">#FF1B1B1F</color>
    <color name="text_muted">#FF5F6368</color>
    <color name="on_primary">#FFFFFFFF</color>
</resources>
