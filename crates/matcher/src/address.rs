//! Which addresses are on the public internet.

use std::net::{IpAddr, Ipv4Addr};

fn is_public_v4(address: Ipv4Addr) -> bool {
    let special =
        matches!(address.octets(), [0 | 224.., ..] | [100, 64..=127, ..] | [192, 0, 0, _] | [198, 18 | 19, ..]);
    !(special || address.is_private() || address.is_loopback() || address.is_link_local() || address.is_documentation())
}

/// Whether an address is neither private, loopback, link-local nor otherwise reserved.
pub fn is_public_address(address: IpAddr) -> bool {
    let embedded = |high: u16, low: u16| is_public_v4(Ipv4Addr::from(u32::from(high) << 16 | u32::from(low)));
    match address {
        IpAddr::V4(address) => is_public_v4(address),
        IpAddr::V6(address) => match address.segments() {
            // IPv4-mapped, NAT64 and 6to4 addresses lead to the IPv4 address inside them.
            [0, 0, 0, 0, 0, 0xFFFF, high, low] | [0x64, 0xFF9B, 0, 0, 0, 0, high, low] | [0x2002, high, low, ..] => {
                embedded(high, low)
            }
            [0x2001, 0 | 0xDB8, ..] => false,
            [first, ..] => (0x2000..0x4000).contains(&first),
        },
    }
}

#[cfg(test)]
mod tests {
    #[test]
    fn only_public_addresses_pass() {
        let is_public = |text: &str| super::is_public_address(text.parse().unwrap());
        let refused = "0.0.0.0 10.1.2.3 100.64.0.1 127.0.0.2 169.254.1.1 172.31.0.1 192.168.0.1 224.0.0.1 255.255.255.255 \
            :: ::1 fe80::1 fd00::1 ff02::1 ::ffff:127.0.0.1 64:ff9b::10.0.0.1 2002:7f00:1:: 2001::1";
        assert_eq!(refused.split_whitespace().find(|text| is_public(text)), None);
        assert!(["11.0.0.1", "172.32.0.1", "100.128.0.1", "2a00::1", "::ffff:11.0.0.1"].into_iter().all(is_public));
    }
}
