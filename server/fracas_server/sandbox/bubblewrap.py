"""What a sandbox shows and allows, as bubblewrap's arguments."""

import errno
import glob
import importlib.util
import json
import mmap
import os
import shutil
import site
import sys
from pathlib import Path
from typing import IO

from fracas_protocol.errors import FracasError
from fracas_server.sandbox.job import Job
from fracas_server.specs import Sandbox

assert sys.platform == "linux"

MB = 2**20
NOBODY = "65534"
BUILD_PROCESSES = 1024
# Not the whole of /usr, where containers often keep an application and its data.
_SYSTEM = (
    *("/bin", "/sbin", "/lib*", "/usr/bin", "/usr/sbin", "/usr/lib*", "/usr/include", "/usr/share"),
    *("/usr/local/bin", "/usr/local/lib*", "/usr/local/include", "/usr/local/go"),
    *("/etc/alternatives", "/etc/ld.so.cache", "/etc/java*", "/etc/maven/m2.conf", "/etc/maven/logging"),
)
_OUR_PACKAGES = ("fracas", "fracas_bots", "fracas_jit", "fracas_protocol", "fracas_server")
# These hold memory that no process is charged for, or open large parts of the kernel to attack.
_REFUSED_CALLS = (
    *("memfd_create", "memfd_secret", "shmget", "semget", "msgget", "mq_open", "io_uring_setup"),
    *("add_key", "request_key", "keyctl", "bpf", "perf_event_open", "userfaultfd", "ptrace"),
)
_PR_SET_PDEATHSIG = 1


def program() -> str:
    found = shutil.which("bwrap")
    if found is None:
        raise FracasError(
            "Submitted code runs only in a sandbox, which needs bubblewrap: sudo apt install bubblewrap"
        )
    return found


def _package_folders() -> list[str]:
    specs = map(importlib.util.find_spec, _OUR_PACKAGES)
    return [os.path.dirname(spec.origin) for spec in specs if spec and spec.origin]


def visible_paths(limits: Sandbox) -> list[str]:
    """The system's programs, our Python, and what the organiser adds."""
    prefixes = {sys.prefix, sys.base_prefix, os.path.realpath(sys.base_prefix)}
    python = [
        os.path.join(prefix, part) for prefix in prefixes for part in ("bin", "lib", "lib64", "pyvenv.cfg")
    ]
    if site.ENABLE_USER_SITE:
        python.append(site.getusersitepackages())
    system = [path for pattern in _SYSTEM for path in glob.glob(pattern)]
    paths = {*system, *filter(os.path.exists, python), *_package_folders(), *limits.read_only}
    return sorted(path for path in paths if paths.isdisjoint(map(str, Path(path).parents)))


def environment(job: Job) -> dict[str, str]:
    """bubblewrap itself gets no more than this, since the bot can read its environment."""
    imports = dict.fromkeys(map(os.path.dirname, _package_folders()))
    if site.ENABLE_USER_SITE:
        imports[site.getusersitepackages()] = None
    settings = {
        "PATH": f"{os.path.dirname(sys.executable)}:/usr/local/bin:/usr/bin:/bin:/usr/local/go/bin:/bot",
        "HOME": "/tmp",
        "LANG": "C.UTF-8",
        "PYTHONPATH": ":".join(one for one in imports if one not in site.getsitepackages()),
        "PYTHONUNBUFFERED": "1",
        # These size their threads and heaps by the whole machine, unless told otherwise.
        "OPENBLAS_NUM_THREADS": "1",
        "GOMAXPROCS": "2",
        "CARGO_BUILD_JOBS": "2",
        "JAVA_TOOL_OPTIONS": f"-XX:MaxRAM={job.memory_mb}m -XX:MaxRAMPercentage=60 -XX:ActiveProcessorCount=2"
        " -Duser.home=/tmp",
    }
    settings |= dict(one.split("=", 1) for one in job.limits.environment)
    return settings | {
        name: os.environ[name] for name in ("FRACAS_NAME", "FRACAS_TOKEN") if name in os.environ
    }


def write_call_filter(file: IO[bytes]) -> None:
    import pyseccomp
    from pyseccomp import ALLOW, ERRNO, MASKED_EQ, Arg

    calls = pyseccomp.SyscallFilter(ALLOW)
    for name in _REFUSED_CALLS:
        if pyseccomp.resolve_syscall(pyseccomp.Arch.NATIVE, name) != -1:  # Older libraries lack the newest.
            calls.add_rule(ERRNO(errno.ENOSYS), name)
    shared = mmap.MAP_SHARED | mmap.MAP_ANONYMOUS
    calls.add_rule(ERRNO(errno.EPERM), "mmap", Arg(3, MASKED_EQ, shared, shared))
    # The sandbox ends with its warden by this setting, which must therefore stay as it is.
    calls.add_rule(ERRNO(errno.EPERM), "prctl", Arg(0, MASKED_EQ, 0xFFFF_FFFF, _PR_SET_PDEATHSIG))
    calls.export_bpf(file)
    file.seek(0)


def command(job: Job, channel: int, call_filter: int) -> list[str]:
    """`channel` is a Unix socket, over which `inside.py` sends its handles."""
    limits, bwrap = job.limits, program()
    mounts = [word for path in visible_paths(limits) for word in ("--ro-bind", path, path)]
    folder = job.folder or ""
    if os.geteuid() == 0:
        # No limit on processes holds for root. So root only gathers the files, which may lie where
        # nobody else can reach them, and the sandbox proper is made by an ordinary user.
        start = [bwrap, "--die-with-parent", "--unshare-net", "--dev", "/dev", "--bind", "/proc", "/proc"]
        start += ["--dir", "/tmp", *_with_open_parents(limits), *mounts, "--ro-bind", bwrap, "/bwrap"]
        start += ["--ro-bind", folder, "/bot"] if folder else []
        start += ["setpriv", "--reuid", NOBODY, "--regid", NOBODY, "--clear-groups", "/bwrap"]
        folder = folder and "/bot"
    else:
        start = [bwrap]
    scratch_mb = limits.entry_mb if job.built else limits.scratch_mb
    if job.built:
        own_files = ["--ro-bind", folder, "/source", *_tmpfs("/bot", limits.entry_mb)]
    else:
        own_files = ["--ro-bind", folder, "/bot"] if folder else ["--dir", "/bot"]
    inside = [sys.executable, "-I", "-S", str(Path(__file__).with_name("inside.py"))]
    return [
        *start,
        *("--unshare-all", "--unshare-user", "--disable-userns", "--hostname", "sandbox"),
        *("--die-with-parent", "--new-session", "--seccomp", str(call_filter)),
        *(*_tmpfs("/tmp", scratch_mb), *mounts, *own_files, *_devices(), "--proc", "/proc"),
        *("--remount-ro", "/", "--chdir", "/bot"),
        *(*inside, json.dumps([channel, _resource_limits(job), job.commands])),
    ]


def _with_open_parents(limits: Sandbox) -> list[str]:
    """bubblewrap would make a mount's parent folders for root's eyes only."""
    parents = {str(parent) for path in visible_paths(limits) for parent in Path(path).parents[:-1]}
    return [word for parent in sorted(parents) for word in ("--dir", parent)]


def _tmpfs(path: str, megabytes: int) -> list[str]:
    return ["--size", str(megabytes * MB), "--tmpfs", path]


def _devices() -> list[str]:
    """bubblewrap's own /dev is writable without limit, and a mapping of /dev/zero is shared memory."""
    links = {"zero": "full", "shm": "/tmp", "fd": "/proc/self/fd"}
    links |= {name: f"fd/{number}" for number, name in enumerate(("stdin", "stdout", "stderr"))}
    devices = [
        ("--dev-bind", f"/dev/{name}", f"/dev/{name}") for name in ("null", "full", "random", "urandom")
    ]
    devices += [("--symlink", target, f"/dev/{name}") for name, target in links.items()]
    return [word for device in devices for word in device]


def _resource_limits(job: Job) -> dict[str, int]:
    return {
        "RLIMIT_NPROC": BUILD_PROCESSES if job.built else job.limits.processes,
        # A backstop for the warden's count. It includes what is reserved and never used, such as stacks.
        "RLIMIT_DATA": (job.memory_mb + 1024) * MB,
        "RLIMIT_STACK": 8 * MB,
        "RLIMIT_NOFILE": 1024,
        "RLIMIT_CORE": 0,
    }
