<?xml version="1.0" encoding="UTF-8"?>
<gresources>
  <gresource prefix="/clkiln">
    <file>style.css</file>
    <file alias="languages/clkiln.lang">clkiln.lang</file>
    <file alias="snippets/clkiln.snippets">clkiln.snippets</file>
    <file alias="icons/scalable/apps/io.github.clkiln.Kiln.svg">icons/io.github.clkiln.Kiln.svg</file>
    <file>assist/kiln-outline-panel.ui</file>
    <file>assist/kiln-symbol-card.ui</file>
    <file>bars/kiln-device-button.ui</file>
    <file>bars/kiln-program-button.ui</file>
    <file>bars/kiln-program-notices.ui</file>
    <file>bars/kiln-result-button.ui</file>
    <file>bars/kiln-status-bar.ui</file>
    <file>devices/kiln-inspector.ui</file>
    <file>devices/kiln-kernels-panel.ui</file>
    <file>editor/kiln-cooked-page.ui</file>
    <file>editor/kiln-editor-page.ui</file>
    <file>editor/kiln-file-notice.ui</file>
    <file>editor/kiln-stray-notice.ui</file>
    <file>editor/kiln-tabs.ui</file>
    <file>opening/kiln-open-popover.ui</file>
    <file>opening/kiln-path-row.ui</file>
    <file>opening/kiln-recent-list.ui</file>
    <file>options/kiln-option-list.ui</file>
    <file>options/kiln-option-row.ui</file>
    <file>options/kiln-options-panel.ui</file>
    <file>panels/kiln-bottom-panel.ui</file>
    <file>panels/kiln-file-row.ui</file>
    <file>panels/kiln-files-panel.ui</file>
    <file>panels/kiln-log-panel.ui</file>
    <file>panels/kiln-problem-row.ui</file>
    <file>panels/kiln-problems-panel.ui</file>
    <file>panels/kiln-result-row.ui</file>
    <file>preferences/kiln-preferences.ui</file>
    <file>search/kiln-find-bar.ui</file>
    <file>search/kiln-line-bar.ui</file>
    <file>search/kiln-match-row.ui</file>
    <file>search/kiln-search-entry.ui</file>
    <file>search/kiln-search-panel.ui</file>
    <file>session/kiln-session-notices.ui</file>
    <file>widgets/kiln-notice.ui</file>
    <file>window/kiln-window.ui</file>
  </gresource>
</gresources>
