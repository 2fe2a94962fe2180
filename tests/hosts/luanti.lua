-- A mod that runs the selftest, and then the demo mod's command round a real wall of nodes.
minetest.register_node("probe:wall", {})

local function route_round_a_wall()
  for z = -3, 2 do
    minetest.set_node({ x = 0, y = 0, z = z }, { name = "probe:wall" })
  end
  for _, position in ipairs((twinpath_demo.route({ x = -2, y = 0, z = 0 }, { x = 2, z = 0 }))) do
    if position.x == 0 then
      print("passes the wall at " .. minetest.pos_to_string(position))
    end
  end
  -- No client connects, so a stand-in types the command.
  minetest.get_player_by_name = function()
    return {
      get_pos = function()
        return vector.new(-2, -0.5, 0)
      end,
    }
  end
  print("command: " .. select(2, minetest.registered_chatcommands.route.func("someone", "2 0")))
  minetest.request_shutdown()
end

dofile(minetest.get_modpath("probe") .. "/selftest.lua")
minetest.after(
  0,
  minetest.emerge_area,
  vector.new(-32, 0, -32),
  vector.new(32, 0, 32),
  function(_, _, remaining)
    if remaining == 0 then
      minetest.after(0, route_round_a_wall)
    end
  end
)
