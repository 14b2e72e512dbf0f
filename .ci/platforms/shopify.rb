# Renders each template beside its defaults with Shopify's own Liquid: shopify.rb TEMPLATE...

require "json"
require "liquid"

ARGV.each do |path|
  template = Liquid::Template.parse(File.read(path, encoding: "UTF-8"), error_mode: :strict)
  groups = JSON.parse(File.read("#{path}.json", encoding: "UTF-8"))
  File.binwrite("#{path}.txt", template.render!("robots" => { "default_groups" => groups }))
end
