//! What a task has to say beside its result.

use crate::text::{Text, plural};

/// What was done, kept or out of reach. [`Text::from`] puts it in words.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Note {
    Fixed { count: usize },
    FixesLeft { count: usize },
    TidyAlready,
    Tidied { count: usize },
    TidyKept { rule: String, crawlers: String },
    TidyComment { comment: String },
    TidyUnproven,
    TidyOversize,
    Annotated { count: usize },
    AnnotateUnsafe,
    Managed,
    SortAgrees,
    SortRemains { url: String },
    SortUndecided,
    PolicyProven,
    PolicyShielded { crawlers: String },
    PolicySpills { crawlers: String },
    PolicyUnmet { crawlers: String },
    PolicyManaged { crawlers: String },
    PolicyDeaf { crawlers: String },
    PolicyUnsure { crawlers: String },
    CannotDecide { crawler: String },
    TemplateStillBlocked { url: String, crawler: String },
    TemplateStillAllowed { url: String, crawler: String },
    Repaired { count: usize },
    RepairClosesSite { line: usize },
    TidyWaits { line: usize },
    TidyCommented { rule: String },
    AnnotateUndecided { count: usize },
    ReachesFurther { url: String },
}

impl From<Note> for Text {
    fn from(note: Note) -> Self {
        match note {
            Note::Fixed { count } => Text::new(
                format!("{count} {} no verdict.", plural(count, "fix changes", "fixes change")),
                format!("{count} düzeltme hiçbir sonucu değiştirmiyor."),
            ),
            Note::FixesLeft { count } => Text::new(
                format!(
                    "{count} more {} left to you, since {} may change what the file says.",
                    plural(count, "fix is", "fixes are"),
                    plural(count, "it", "each")
                ),
                format!("Dosyanın anlamını değiştirebileceği için {count} düzeltme size bırakıldı."),
            ),
            Note::TidyAlready => Text::fixed(
                "Every rule does something for some crawler.",
                "Her kural en az bir bot için bir şey yapıyor.",
            ),
            Note::Tidied { count } => Text::new(
                format!("{count} {} nothing for any crawler.", plural(count, "rule does", "rules do")),
                format!("{count} kural hiçbir bot için bir şey yapmıyor."),
            ),
            Note::TidyKept { rule, crawlers } => Text::new(
                format!("“{rule}” does nothing for some crawlers, but is kept for {crawlers}."),
                format!("“{rule}” bazı botlar için etkisiz ama {crawlers} için korundu."),
            ),
            Note::TidyComment { comment } => Text::new(
                format!("This comment goes with its rule: “{comment}”"),
                format!("Bu yorum kuralıyla birlikte gidiyor: “{comment}”"),
            ),
            Note::TidyUnproven => Text::fixed(
                "The result could not be proven equivalent within the step budget, so nothing was removed.",
                "Sonucun eşdeğer olduğu adım sınırı içinde kanıtlanamadı; hiçbir şey silinmedi.",
            ),
            Note::TidyOversize => Text::fixed(
                "The file is past 512,000 bytes or Yandex's 10,000 rules. Shortening it would make crawlers obey \
                 rules that they now drop, so nothing was removed.",
                "Dosya 512.000 baytı veya Yandex'in 10.000 kuralını aşıyor. Kısalırsa botlar şimdi atladıkları \
                 kurallara uyar; hiçbir şey silinmedi.",
            ),
            Note::Annotated { count } => Text::new(
                format!("Comments written or refreshed: {count}. Add your reason after “Why:”, and it is kept."),
                format!("Yazılan veya yenilenen yorum: {count}. Gerekçenizi “Neden:” sonrasına ekleyin; korunur."),
            ),
            Note::AnnotateUnsafe => Text::fixed(
                "The comments could not be proven to leave every verdict alone, so none was added. They may push \
                 rules past the size limit.",
                "Yorumların hiçbir sonucu değiştirmediği kanıtlanamadı; eklenmedi. Kuralları boyut sınırının ötesine \
                 itebilirler.",
            ),
            Note::Managed => Text::fixed(
                "Cloudflare adds these lines. Change them in its dashboard.",
                "Bu satırları Cloudflare ekliyor. Onun panelinden değiştirin.",
            ),
            Note::SortAgrees => Text::fixed(
                "In this order, first-match parsers agree with Google on every URL.",
                "Bu sırayla, ilk eşleşmeyi alanlar her URL'de Google ile aynı sonuca varır.",
            ),
            Note::SortRemains { url } => Text::new(
                format!("Sorting this group cannot make them agree on {url}."),
                format!("Bu grubu sıralamak {url} için aynı sonucu sağlayamaz."),
            ),
            Note::SortUndecided => Text::fixed(
                "Whether they now agree everywhere could not be decided.",
                "Artık her yerde aynı sonuca varıp varmadıklarına karar verilemedi.",
            ),
            Note::PolicyProven => Text::fixed(
                "Proven: no other crawler's verdicts change.",
                "Kanıtlandı: başka hiçbir botun sonuçları değişmiyor.",
            ),
            Note::PolicyShielded { crawlers } => Text::new(
                format!(
                    "{crawlers} would have followed the changed group, so they keep their rules in a group of their \
                     own."
                ),
                format!("{crawlers} değişen gruba uyacaktı; bu yüzden kurallarını ayrı bir grupta koruyorlar."),
            ),
            Note::PolicySpills { crawlers } => Text::new(
                format!("This may also change verdicts for {crawlers}."),
                format!("Bu, {crawlers} için de sonuçları değiştirebilir."),
            ),
            Note::PolicyUnmet { crawlers } => Text::new(
                format!("The policy still does not hold for {crawlers}. See the findings."),
                format!("Politika {crawlers} için hâlâ geçerli değil. Bulgulara bakın."),
            ),
            Note::PolicyManaged { crawlers } => Text::new(
                format!("Cloudflare's block closes the site to {crawlers}. Change that in Cloudflare's dashboard."),
                format!("Cloudflare bölümü siteyi {crawlers} için kapatıyor. Bunu Cloudflare panelinden değiştirin."),
            ),
            Note::PolicyDeaf { crawlers } => Text::new(
                format!("robots.txt cannot stop {crawlers}. Block them at the server or CDN."),
                format!("robots.txt şunları durduramaz: {crawlers}. Sunucuda veya CDN'de engelleyin."),
            ),
            Note::PolicyUnsure { crawlers } => Text::new(
                format!("These do not promise to obey robots.txt: {crawlers}."),
                format!("Bunlar robots.txt'ye uyma sözü vermiyor: {crawlers}."),
            ),
            Note::CannotDecide { crawler } => Text::new(
                format!("No added rule can give this URL that verdict for {crawler}."),
                format!("Eklenecek hiçbir kural bu URL'ye {crawler} için o sonucu veremez."),
            ),
            Note::TemplateStillBlocked { url, crawler } => Text::new(
                format!("Your other rules still block {url} for {crawler}, which this template means to allow."),
                format!("Şablon izin vermeyi amaçlasa da diğer kurallarınız {url} adresini {crawler} için engelliyor."),
            ),
            Note::TemplateStillAllowed { url, crawler } => Text::new(
                format!("Your other rules still allow {url} for {crawler}, which this template means to block."),
                format!(
                    "Şablon engellemeyi amaçlasa da diğer kurallarınız {url} adresine {crawler} için izin veriyor."
                ),
            ),
            Note::Repaired { count } => Text::new(
                format!("Repairs that change verdicts: {count}."),
                format!("Sonuçları değiştiren onarım: {count}."),
            ),
            Note::RepairClosesSite { line } => Text::new(
                format!(
                    "Line {line} was not repaired, since it would then block the home page for a search engine. \
                     Repair it by hand if that is meant."
                ),
                format!(
                    "{line}. satır onarılmadı; onarılsaydı ana sayfayı bir arama motoruna kapatacaktı. Kastedilen \
                     buysa elle onarın."
                ),
            ),
            Note::TidyWaits { line } => Text::new(
                format!(
                    "Rules that depend on line {line} were kept, because it has an error or a warning. Settle that \
                     first."
                ),
                format!("{line}. satır bir hata veya uyarı içerdiği için ona bağlı kurallar korundu. Önce onu çözün."),
            ),
            Note::TidyCommented { rule } => Text::new(
                format!("“{rule}” does nothing, but is kept because the comment above it may be about it."),
                format!("“{rule}” etkisiz ama üstündeki yorum onunla ilgili olabileceği için korundu."),
            ),
            Note::AnnotateUndecided { count } => Text::new(
                format!(
                    "For {count} Allow {} the analysis ran out of steps, so {} no new comment.",
                    plural(count, "rule", "rules"),
                    plural(count, "it has", "they have")
                ),
                format!("{count} Allow kuralında analizin adımları tükendi; bunlara yeni yorum yazılmadı."),
            ),
            Note::ReachesFurther { url } => Text::new(
                format!("No rule can do only that here. This change also affects other URLs, such as {url}."),
                format!(
                    "Burada hiçbir kural yalnızca bunu yapamaz. Bu değişiklik {url} gibi başka URL'leri de etkiler."
                ),
            ),
        }
    }
}
