# As the "glib" preset, which would pass every comment in the code on to translators.
xgettext_args = [
  '--from-code=UTF-8',
  '--add-comments=Translators',
  '--add-location=file',
  '--copyright-holder=The Kiln contributors',
  '--keyword=_',
  '--keyword=N_',
  '--keyword=C_:1c,2',
  '--keyword=NC_:1c,2',
  '--keyword=g_dngettext:2,3',
]

i18n.gettext(meson.project_name(), args: xgettext_args)
