<?xml version="1.0" encoding="UTF-8"?>
<component type="desktop-application">
  <id>org.crosshatch.Crosshatch</id>
  <name>Crosshatch</name>
  <summary>Triage test results across devices</summary>
  <metadata_license>CC0-1.0</metadata_license>
  <project_license>GPL-3.0-only</project_license>
  <description>
    <p>
      Crosshatch is for people who bring PyTorch and similar test suites up on many kinds of
      accelerator, or who review that work. It shows results as a matrix of tests and devices.
    </p>
    <ul>
      <li>See what a change broke on each backend</li>
      <li>Find the line and the commit behind a skip</li>
      <li>Write the patch that skips a failure, or that removes a stale skip</li>
    </ul>
  </description>
  <launchable type="desktop-id">org.crosshatch.Crosshatch.desktop</launchable>
  <provides>
    <binary>crosshatch-gui</binary>
    <mediatype>application/x-crosshatch-runs</mediatype>
  </provides>
  <content_rating type="oars-1.1"/>
</component>
