function love.conf(settings)
  settings.window.title = "twinpath: tower defence"
  settings.window.width, settings.window.height = 960, 624
  settings.modules.audio, settings.modules.sound = false, false
end
