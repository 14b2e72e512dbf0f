//! The site's entry point.

fn main() {
    robotsmith_app::site::start();
}
