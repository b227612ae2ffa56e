from scorekeeper.web.addresses import ranked


def test_the_wifi_comes_before_docker_a_vpn_and_a_link_local_address():
    found = [
        ("lo", "127.0.0.1"),
        ("docker9", "172.17.0.1"),
        ("enp9s9", "169.254.3.4"),
        ("VirtualBox Host-Only Ethernet Adapter", "192.168.56.1"),
        ("tun9", "10.8.0.2"),
        ("wlan9", "10.0.0.23"),
    ]
    assert ranked(found) == ["10.0.0.23", "192.168.56.1", "10.8.0.2", "172.17.0.1", "169.254.3.4"]
