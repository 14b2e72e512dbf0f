//! What a parameter or a folder is for, going by its name.

use robotsmith_messages::t;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) enum Topic {
    Session,
    Tracking,
    Sorting,
    Search,
    /// A link that does something, or shows a page in another form.
    Action,
    Calendar,
    Pagination,
    Combination,
    /// It picks the page, so it is the last to suspect.
    Identity,
}

const PARAMETERS: [(Topic, &str); 7] = [
    (
        Topic::Session,
        "sid sess sessid session sessionid session_id sessionkey phpsessid jsessionid aspsessionid cfid cftoken oscsid zenid",
    ),
    (
        Topic::Tracking,
        "gclid gbraid wbraid dclid fbclid msclkid yclid ttclid twclid igshid srsltid mc_cid mc_eid _ga _gl ref referrer affiliate aff affid aff_id campaign cmpid trk tracking clickid",
    ),
    (
        Topic::Sorting,
        "sort sortby sort_by sortorder sort_order sorting order orderby order_by dir direction limit per_page perpage pagesize page_size product_list_order product_list_dir product_list_limit sirala siralama",
    ),
    (Topic::Search, "q s query search searchterm search_query keyword keywords term ara arama suche"),
    (
        Topic::Action,
        "replytocom add-to-cart add_to_cart add_to_wishlist add-to-wishlist wishlist compare share print printable redirect_to returnurl return_url",
    ),
    (Topic::Calendar, "date day week month year ical tribe-bar-date eventdate"),
    (Topic::Pagination, "page paged pg pagenum offset start sayfa seite"),
];
const FOLDERS: [(Topic, &str); 3] = [
    (Topic::Search, "search suche arama recherche buscar catalogsearch"),
    (Topic::Action, "print feed amp embed trackback share reply edit rss"),
    (Topic::Calendar, "calendar kalender calendrier calendario takvim"),
];

fn listed(table: &[(Topic, &str)], name: &str) -> Option<Topic> {
    table
        .iter()
        .find(|(_, names)| names.split(' ').any(|known| known.eq_ignore_ascii_case(name)))
        .map(|(topic, _)| *topic)
}

impl Topic {
    pub fn of_parameter(name: &str) -> Option<Self> {
        let is_identity = || name == "p" || name.to_ascii_lowercase().ends_with("id");
        let is_campaign = ["utm_", "pk_", "mtm_"].iter().any(|start| name.starts_with(start));
        is_campaign
            .then_some(Self::Tracking)
            .or_else(|| listed(&PARAMETERS, name))
            .or_else(|| is_identity().then_some(Self::Identity))
    }

    pub fn of_folder(name: &str) -> Option<Self> {
        listed(&FOLDERS, name.split('.').next().unwrap_or_default())
    }

    /// Whether URLs with it are hardly ever wanted in search.
    pub fn is_waste(self) -> bool {
        matches!(self, Self::Session | Self::Tracking | Self::Sorting | Self::Search | Self::Action)
    }

    pub fn title(self) -> Option<&'static str> {
        Some(match self {
            Self::Session => t::topic_session(),
            Self::Tracking => t::topic_tracking(),
            Self::Sorting => t::topic_sorting(),
            Self::Search => t::topic_search(),
            Self::Action => t::topic_action(),
            Self::Calendar => t::topic_calendar(),
            Self::Pagination => t::topic_pagination(),
            Self::Combination => t::topic_combination(),
            Self::Identity => return None,
        })
    }
}
