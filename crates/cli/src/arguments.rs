//! The command line.

use clap::builder::{PossibleValuesParser, TypedValueParser};
use clap::{Args, Parser, Subcommand, ValueEnum};
use robotsmith_bulk::Role;
use robotsmith_matcher::{Crawler, Dialect, Origin};
use std::path::PathBuf;

#[derive(Parser)]
#[command(name = "robotsmith", version, about)]
#[command(
    after_help = "ROBOTS is a path, - for standard input, or a URL.\nExit status: 0 fine, 1 the check failed, 2 the command could not do its job."
)]
pub struct Arguments {
    #[command(subcommand)]
    pub command: Command,
    #[command(flatten)]
    pub common: Common,
}

#[derive(Subcommand)]
pub enum Command {
    /// Give the verdict for each URL
    Test {
        robots: String,
        #[arg(value_name = "URL")]
        urls: Vec<String>,
        #[command(flatten)]
        lists: Lists,
        /// Fail unless every URL gets this verdict
        #[arg(long)]
        expect: Option<Expected>,
    },
    /// List findings, and fail on an error
    Lint {
        robots: String,
        /// First apply the fixes that are proven to change no verdict
        #[arg(long)]
        fix: bool,
        /// As --fix, and also write each repair whose meaning is not in doubt, though it changes verdicts
        #[arg(long, conflicts_with = "fix")]
        repair: bool,
        #[command(flatten)]
        lists: Lists,
    },
    /// Print what the file does, and its rules folded to a few rows
    Outline { robots: String },
    /// Write rules that block the waste among your URLs and spare the pages that matter
    Suggest(SuggestOptions),
    /// Remove the rules that do nothing for any crawler
    Tidy(Target),
    /// Write above each Allow which Disallow it overrides
    Annotate(Target),
    /// Show what two files do differently, and fail if there is anything
    Diff {
        old: String,
        new: String,
        #[command(flatten)]
        lists: Lists,
    },
    /// Fail if a pinned verdict does not hold
    Check {
        robots: String,
        #[arg(long, value_name = "FILE")]
        pins: PathBuf,
    },
    /// Show every crawler against the whole site and some URLs
    Crawlers {
        robots: String,
        #[arg(value_name = "URL")]
        urls: Vec<String>,
    },
    /// Print a report for a client, as one HTML page
    Report(ReportOptions),
    /// Print a site's live file, and fail if crawlers are served different ones
    Fetch {
        #[arg(value_name = "SITE")]
        site_url: String,
    },
    /// Check many hosts against their approved files, and fail on a change in effect or a failed fetch
    Watch(WatchOptions),
    /// Print the code that serves the file on a platform
    Export {
        robots: String,
        #[arg(long)]
        to: Destination,
        /// For Shopify, the file that the shop serves now [default: that of --site]
        #[arg(long, value_name = "ROBOTS")]
        live: Option<String>,
    },
    /// Print what each finding code means
    Explain,
    /// Serve the app on this machine, and fetch live files for it
    Serve {
        /// A built site to serve, in place of the one that the command carries
        dist: Option<PathBuf>,
        /// 0 takes any free port
        #[arg(long, default_value_t = 8080)]
        port: u16,
    },
}

#[derive(Args)]
pub struct ReportOptions {
    pub robots: String,
    /// An earlier file to list the changes from
    #[arg(long, value_name = "ROBOTS")]
    pub old: Option<String>,
    /// A pin file, whose broken pins are listed
    #[arg(long, value_name = "FILE")]
    pub pins: Option<PathBuf>,
    /// Your own words for page one
    #[arg(long, value_name = "TEXT")]
    pub note: Option<String>,
    #[arg(value_name = "URL")]
    pub urls: Vec<String>,
    #[command(flatten)]
    pub lists: Lists,
}

#[derive(Args)]
pub struct SuggestOptions {
    #[command(flatten)]
    pub target: Target,
    #[command(flatten)]
    pub lists: Lists,
    /// URLs that must stay open
    #[arg(long, value_name = "FILE")]
    pub keep: Vec<String>,
    /// URLs that must be blocked
    #[arg(long, value_name = "FILE")]
    pub block: Vec<String>,
}

#[derive(Args)]
pub struct WatchOptions {
    /// One host a line, perhaps followed by the word staging and by a pin file
    pub list: PathBuf,
    /// The folder of approved files
    #[arg(long, value_name = "FOLDER")]
    pub approved: PathBuf,
    /// Approve each file that was fetched
    #[arg(long)]
    pub approve: bool,
    /// Where to post one JSON message if something needs a look
    #[arg(long, value_name = "URL")]
    pub webhook: Option<String>,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
pub enum Destination {
    Wordpress,
    Nextjs,
    Shopify,
}

#[derive(Args)]
pub struct Target {
    pub robots: String,
    /// Replace the file instead of printing the result
    #[arg(long)]
    pub write: bool,
}

#[derive(Args, Clone)]
pub struct Lists {
    /// A list, export, sitemap, log, HAR file or page: a path, - or a URL
    #[arg(long = "urls", value_name = "FILE")]
    pub files: Vec<String>,
    /// A table's URL column, by header or number; 0 takes each line whole
    #[arg(long)]
    pub column: Option<String>,
    /// A log's query, host, agent or status field, by name or number; 0 for none
    #[arg(long = "field", value_name = "ROLE=NAME", value_parser = role_and_name)]
    pub fields: Vec<(Role, String)>,
    /// Treat every URL as this site's, as for a staging copy
    #[arg(long, conflicts_with = "site")]
    pub any_site: bool,
    /// Another origin's own robots.txt
    #[arg(long = "origin", value_name = "ORIGIN=ROBOTS", value_parser = origin_and_file)]
    pub origins: Vec<(Origin, String)>,
}

#[derive(Args)]
pub struct Common {
    /// A crawler's token or User-Agent header [test: Googlebot; lint, diff: every crawler]
    #[arg(long, global = true, value_name = "TOKEN", value_parser = clap::builder::NonEmptyStringValueParser::new())]
    pub agent: Option<String>,
    /// Read the file this way, whatever the crawler
    #[arg(long, global = true, value_parser = PossibleValuesParser::new(Dialect::ALL.map(Dialect::name)).try_map(|name| Dialect::named(&name).ok_or("unknown")))]
    pub dialect: Option<Dialect>,
    /// The origin that the file belongs to
    #[arg(long, global = true, value_name = "ORIGIN", value_parser = origin)]
    pub site: Option<Origin>,
    #[arg(long, global = true, default_value = "text")]
    pub format: Format,
    /// Let fetches reach private, loopback and link-local addresses
    #[arg(long, global = true)]
    pub allow_private: bool,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
pub enum Format {
    Text,
    Csv,
    Jsonl,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
pub enum Expected {
    Allow,
    Disallow,
}

pub fn origin(typed: &str) -> Result<Origin, String> {
    Origin::parse(typed).ok_or_else(|| format!("{typed} is not a site, such as https://example.com"))
}

fn origin_and_file(typed: &str) -> Result<(Origin, String), String> {
    let (site, file) = typed.split_once('=').ok_or("expected ORIGIN=ROBOTS")?;
    Ok((origin(site)?, file.to_owned()))
}

fn role_and_name(typed: &str) -> Result<(Role, String), String> {
    let (role, name) = typed.split_once('=').ok_or("expected ROLE=NAME, such as agent=http_user_agent")?;
    let role = Role::ALL.into_iter().find(|known| known.name() == role);
    Ok((role.ok_or("ROLE is one of url, query, host, agent and status")?, name.to_owned()))
}

impl Command {
    /// The common flags that would have no effect on it.
    pub fn unused_flags(&self) -> &'static [&'static str] {
        match self {
            Self::Test { .. }
            | Self::Lint { .. }
            | Self::Diff { .. }
            | Self::Outline { .. }
            | Self::Crawlers { .. } => &[],
            Self::Suggest(_) => &["--dialect"],
            Self::Check { .. } => &["--agent"],
            Self::Report(options) if options.lists.files.is_empty() => &["--agent", "--dialect", "--format"],
            Self::Report(_) => &["--format"],
            Self::Tidy(_) | Self::Annotate(_) | Self::Export { .. } => &["--agent", "--dialect", "--format"],
            Self::Fetch { .. } => &["--dialect", "--site", "--format"],
            Self::Watch(_) => &["--agent", "--dialect", "--site"],
            Self::Explain | Self::Serve { .. } => &["--agent", "--dialect", "--site", "--format"],
        }
    }
}

impl Common {
    /// Fails if one of these flags was given, which the command would ignore.
    pub fn refuse(&self, flags: &[&str]) -> anyhow::Result<()> {
        let given = [
            ("--agent", self.agent.is_some()),
            ("--dialect", self.dialect.is_some()),
            ("--site", self.site.is_some()),
            ("--format", self.format != Format::Text),
        ];
        match given.into_iter().find(|(flag, is_given)| *is_given && flags.contains(flag)) {
            Some((flag, _)) => anyhow::bail!("this command has no use for {flag}"),
            None => Ok(()),
        }
    }

    /// A crawler, read in the dialect that was asked for.
    pub fn reading_as(&self, crawler: Crawler) -> Crawler {
        self.dialect.into_iter().fold(crawler, Crawler::in_dialect)
    }

    pub fn crawler(&self) -> Crawler {
        self.reading_as(Crawler::from_input(self.agent.as_deref().unwrap_or("Googlebot")))
    }

    /// The one crawler that was asked about, if any.
    pub fn only_crawler(&self) -> Option<Crawler> {
        (self.agent.is_some() || self.dialect.is_some()).then(|| self.crawler())
    }
}
