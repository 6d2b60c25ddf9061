<?xml version="1.0" encoding="UTF-8"?>
<mime-info xmlns="http://www.freedesktop.org/standards/shared-mime-info">
  <mime-type type="application/x-snl-board">
    <comment>Snakes and Ladders board</comment>
    <sub-class-of type="application/json"/>
    <icon name="snl-desktop"/>
    <glob pattern="*.snl"/>
  </mime-type>
</mime-info>
