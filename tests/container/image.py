"""The Dockerfile's image, built and run by buildah, which needs root but no Docker engine."""

import json
import shutil
import signal
import ssl
import subprocess

from tests.server import ROOT, Server


class Image:
    def __init__(self, folder):
        self.folder = folder
        storage = ["--root", folder / "storage", "--runroot", folder / "run"]
        self.buildah = ["buildah", "--storage-driver", "vfs", *storage]

    def call(self, *arguments):
        done = subprocess.run([*self.buildah, *arguments], capture_output=True, text=True)
        assert done.returncode == 0, done.stdout + done.stderr
        return done.stdout.strip()

    def build(self):
        how = ["--isolation", "chroot", "--format", "docker", "--pull-never"]
        self.call("build", *how, "--build-arg", f"BASE={self._base()}", "-t", "scorekeeper", ROOT)
        inspected = self.call("inspect", "--type", "image", "scorekeeper")
        self.config = json.loads(inspected)["Docker"]["config"]

    def _base(self):
        """The Debian that the Dockerfile names, made here so that no registry is needed."""
        suite = (ROOT / "Dockerfile").read_text().partition("debian:")[2].partition("-")[0]
        files = self.folder / "base"
        subprocess.run(["debootstrap", "--variant=minbase", suite, files], check=True)
        # So that pip trusts what this machine trusts, such as a company's mirror.
        shutil.copy(ssl.get_default_verify_paths().cafile, files / "etc/trusted.crt")
        (files / "etc/pip.conf").write_text("[global]\ncert = /etc/trusted.crt\n")
        empty = self.call("from", "scratch")
        self.call("add", empty, files, "/")
        return self.call("commit", "--quiet", "--rm", empty)


class Container(Server):
    """A new container on the volume `data_dir`. Only its address differs from the image's own."""

    def __init__(self, image, data_dir):
        super().__init__(data_dir)
        self.image, self.name = image, image.call("from", "--pull-never", "scorekeeper")
        # Or buildah would mount a volume of its own over ours.
        image.call("config", "--volume", "/data-", self.name)
        if not data_dir.exists():
            # Docker too fills a new volume from the image, with its owner and mode.
            files = image.call("mount", self.name)
            subprocess.run(["cp", "-a", f"{files}/data", data_dir], check=True)

    def inside(self, *command):
        where = ["-e", "SCOREKEEPER_HOST=127.0.0.1", "-e", f"SCOREKEEPER_PORT={self.port}"]
        how = ["--isolation", "chroot", "--volume", f"{self.data_dir}:/data", *where]
        return [*self.image.buildah, "run", *how, self.name, "--", *command]

    def run(self, *command, **options):
        return subprocess.run(self.inside(*command), capture_output=True, timeout=60, **options)

    def command(self):
        return self.inside(*self.image.config["Cmd"])

    def server_process(self):
        (server,) = (each for each in self.family() if each.cmdline()[0].endswith("python3"))
        return server

    def stop(self, how=signal.SIGTERM):
        """As Docker does. Told to stop, buildah would kill it."""
        self.server_process().send_signal(how)
        return self.process.wait(timeout=30)

    def __exit__(self, *_):
        if self.is_running():
            self.stop()
