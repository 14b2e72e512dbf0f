<?php
// Prints what a plugin makes of WordPress's own robots.txt: wordpress.php PLUGIN PUBLIC

define('ABSPATH', '/');

function add_filter(string $name, callable $filter, int $priority, int $arguments): void
{
    if ($name === 'robots_txt') {
        echo $filter(...array_slice(["# WordPress's own\n", $GLOBALS['argv'][2]], 0, $arguments));
    }
}

require $argv[1];
