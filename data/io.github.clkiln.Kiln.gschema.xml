<?xml version="1.0" encoding="UTF-8"?>
<schemalist gettext-domain="clkiln">
  <schema id="io.github.clkiln.Kiln" path="/io/github/clkiln/Kiln/">
    <key name="version" type="i">
      <default>0</default>
      <summary>Version of the stored preferences</summary>
      <description>This is 0 until Kiln first starts, and tells a later release what the other keys mean.</description>
    </key>

    <key name="style" type="s">
      <choices>
        <choice value="system"/>
        <choice value="light"/>
        <choice value="dark"/>
      </choices>
      <default>'system'</default>
      <summary>Light or dark style</summary>
    </key>
    <key name="scheme" type="s">
      <default>'Adwaita'</default>
      <summary>Colour scheme of the editor</summary>
      <description>The ID of a GtkSourceView style scheme. Kiln uses its light or dark variant.</description>
    </key>
    <key name="use-custom-font" type="b">
      <default>false</default>
      <summary>Use a custom font instead of the system’s monospace font</summary>
    </key>
    <key name="font" type="s">
      <default>'Monospace 11'</default>
      <summary>The custom font, as Pango names it</summary>
    </key>
    <key name="zoom" type="i">
      <range min="50" max="300"/>
      <default>100</default>
      <summary>Size of the editor’s text, in percent</summary>
    </key>

    <key name="tab-width" type="i">
      <range min="1" max="16"/>
      <default>4</default>
      <summary>Width of a tab and of an indent</summary>
    </key>
    <key name="insert-spaces" type="b">
      <default>true</default>
      <summary>Indent with spaces</summary>
    </key>
    <key name="auto-indent" type="b">
      <default>true</default>
      <summary>Indent new lines</summary>
    </key>

    <key name="build-while-typing" type="b">
      <default>true</default>
      <summary>Build whenever typing pauses</summary>
    </key>
    <key name="time-limit" type="i">
      <range min="1" max="86400"/>
      <default>120</default>
      <summary>Seconds that one build may take</summary>
    </key>
    <key name="hosts" type="as">
      <default>[]</default>
      <summary>SSH hosts whose devices are listed</summary>
    </key>
    <key name="solved-lessons" type="as">
      <default>[]</default>
      <summary>Names of the lessons that have been solved</summary>
    </key>

    <key name="restore-session" type="b">
      <default>true</default>
      <summary>Bring back the tabs, the devices and the pasted log at the next start</summary>
    </key>
    <key name="window-width" type="i">
      <range min="0" max="32767"/>
      <default>0</default>
      <summary>Width of a new window, or 0 to fit the screen</summary>
    </key>
    <key name="window-height" type="i">
      <range min="0" max="32767"/>
      <default>0</default>
      <summary>Height of a new window, or 0 to fit the screen</summary>
    </key>
    <key name="window-maximized" type="b">
      <default>false</default>
      <summary>Maximize a new window</summary>
    </key>
  </schema>
</schemalist>
