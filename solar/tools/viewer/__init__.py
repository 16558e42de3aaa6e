"""The `solar` window, and the commands that draw what it would show.

A lesson's Step starts a Session. Input changes the Session, and for each frame the Viewer describes it
as a Screen. The Painter divides a Screen into Panes, has them drawn, and puts the text on top.
"""
