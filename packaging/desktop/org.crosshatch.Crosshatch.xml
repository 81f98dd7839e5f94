<?xml version="1.0" encoding="UTF-8"?>
<mime-info xmlns="http://www.freedesktop.org/standards/shared-mime-info">
  <mime-type type="application/x-crosshatch-runs">
    <comment>Crosshatch test runs</comment>
    <icon name="org.crosshatch.Crosshatch"/>
    <glob pattern="*.crosshatch"/>
    <magic priority="50">
      <match type="string" offset="0" value="\211Crosshatch export\n"/>
    </magic>
  </mime-type>
</mime-info>
