//! What others would call this machine, for the links that they are given.

use std::net::{IpAddr, Ipv4Addr, SocketAddr};

pub(crate) fn host_of(listening: SocketAddr) -> String {
    let on_the_network = || {
        let interfaces = if_addrs::get_if_addrs().ok()?;
        let addresses = interfaces
            .iter()
            .filter_map(|interface| match interface.ip() {
                IpAddr::V4(address) => Some((interface.name.as_str(), address)),
                IpAddr::V6(_) => None,
            });
        let routes = std::fs::read_to_string("/proc/net/route").unwrap_or_default();
        outward_address(addresses, &routes).map(IpAddr::V4)
    };
    match if listening.ip().is_unspecified() {
        on_the_network()
    } else {
        Some(listening.ip())
    } {
        None => "localhost".into(),
        Some(IpAddr::V6(address)) => format!("[{address}]"),
        Some(address) => address.to_string(),
    }
}

/// That of the default route's interface, or else of the first. WSL2 has one on `lo` that does not look like loopback.
fn outward_address<'a>(
    addresses: impl Iterator<Item = (&'a str, Ipv4Addr)>,
    routes: &str,
) -> Option<Ipv4Addr> {
    let metric_of_its_default_route = |interface: &str| {
        let metric = |line: &str| match line.split_whitespace().collect::<Vec<_>>()[..] {
            [name, "00000000", _, _, _, _, metric, "00000000", ..] if name == interface => {
                metric.parse::<u64>().ok()
            }
            _ => None,
        };
        routes.lines().filter_map(metric).min()
    };
    addresses
        .filter(|(interface, address)| *interface != "lo" && !address.is_loopback())
        .min_by_key(|(interface, _)| metric_of_its_default_route(interface).unwrap_or(u64::MAX))
        .map(|(_, address)| address)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_default_route_decides_and_nothing_on_lo_counts() {
        let addresses = [
            ("lo", [127, 0, 0, 1]),
            ("lo", [10, 255, 255, 254]),
            ("docker0", [172, 17, 0, 1]),
            ("wlan0", [192, 168, 1, 9]),
            ("eth0", [172, 20, 3, 4]),
        ]
        .map(|(interface, address)| (interface, address.into()));
        let routes =
            "Iface\tDestination\tGateway \tFlags\tRefCnt\tUse\tMetric\tMask\t\tMTU\tWindow\tIRTT
docker0\t000011AC\t00000000\t0001\t0\t0\t0\t0000FFFF\t0\t0\t0
wlan0\t00000000\t0101A8C0\t0003\t0\t0\t600\t00000000\t0\t0\t0
eth0\t00000000\t010014AC\t0003\t0\t0\t100\t00000000\t0\t0\t0";
        let found = |count, routes| outward_address(addresses.into_iter().take(count), routes);
        assert_eq!(found(5, routes), Some([172, 20, 3, 4].into()));
        assert_eq!(found(5, ""), Some([172, 17, 0, 1].into()));
        assert_eq!(found(2, routes), None);
    }
}
