//! The `robotsmith` command.

mod arguments;
mod commands;
mod input;
mod net;
mod output;

use arguments::{Arguments, Command};
use clap::Parser;
use std::process::ExitCode;

/// What a command that did its job found.
enum Finding {
    Fine,
    Failed,
}

impl Finding {
    fn failed_if(failed: bool) -> Self {
        if failed { Self::Failed } else { Self::Fine }
    }
}

fn run(Arguments { command, common }: Arguments) -> anyhow::Result<Finding> {
    common.refuse(command.unused_flags())?;
    match command {
        Command::Test { robots, urls, lists, expect } => commands::test::run(&common, &robots, &urls, &lists, expect),
        Command::Lint { robots, fix, repair, lists } => commands::lint::run(&common, &robots, fix, repair, &lists),
        Command::Outline { robots } => commands::outline::run(&common, &robots),
        Command::Suggest(options) => commands::suggest::run(&common, &options),
        Command::Tidy(target) => commands::rewrite::run(&common, &target, &robotsmith_analysis::tasks::Task::Tidy),
        Command::Annotate(target) => {
            commands::rewrite::run(&common, &target, &robotsmith_analysis::tasks::Task::Annotate)
        }
        Command::Diff { old, new, lists } => commands::diff::run(&common, &old, &new, &lists),
        Command::Check { robots, pins } => commands::check::run(&common, &robots, &pins),
        Command::Crawlers { robots, urls } => commands::crawlers::run(&common, &robots, &urls),
        Command::Report(options) => commands::report::run(&common, &options),
        Command::Fetch { site_url } => commands::fetch::run(&common, &site_url),
        Command::Watch(options) => commands::watch::run(&common, &options),
        Command::Export { robots, to, live } => commands::export::run(&common, &robots, to, live),
        Command::Explain => output::print(robotsmith_messages::reference().as_bytes()),
        Command::Serve { dist, port } => net::server::run(dist.as_deref(), port, common.allow_private),
    }
}

fn main() -> ExitCode {
    match run(Arguments::parse()) {
        Ok(Finding::Fine) => ExitCode::SUCCESS,
        Ok(Finding::Failed) => ExitCode::from(1),
        // The reader, such as `head`, has seen enough; a shell reports that as 141.
        Err(error)
            if error
                .downcast_ref::<std::io::Error>()
                .is_some_and(|error| error.kind() == std::io::ErrorKind::BrokenPipe) =>
        {
            ExitCode::from(141)
        }
        Err(error) => {
            output::notice(format!("robotsmith: {error:#}"));
            ExitCode::from(2)
        }
    }
}
