layer_sources = files(
  'kiln-assistance.c',
  'kiln-code-model.c',
  'kiln-completer.c',
  'kiln-completion-anchor.c',
  'kiln-diagnosis.c',
  'kiln-dimming.c',
  'kiln-fixes.c',
  'kiln-hint-popover.c',
  'kiln-hover.c',
  'kiln-navigator.c',
  'kiln-outline-panel.c',
  'kiln-proposal-list.c',
  'kiln-survey.c',
  'kiln-symbol-card.c',
  'kiln-symbol-item.c',
  'kiln-syntax.c',
)

ui_resource_names += [
  'features/assist/kiln-outline-panel.ui',
  'features/assist/kiln-symbol-card.ui',
]
