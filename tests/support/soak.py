"""`python tests/support/soak.py 50000 [seed]` sets the random user on a real window. Linux only."""

import statistics
import sys
import tempfile
import threading
from pathlib import Path

import platformdirs
from PySide6.QtCore import QLoggingCategory, QObject, qInstallMessageHandler

from snl_desktop.ui.language import choose_language
from snl_desktop.ui.state.task import Worker

SAMPLE_STEPS, REPORT_STEPS = 100, 1000
SETTLED_STEPS = 5000  # by when every page has been opened, and the caches are full
MOST_GROWTH = 1.1


def usage(window):
    return {
        "MB": int(Path("/proc/self/statm").read_text().split()[1]) // 256,
        "Python blocks": sys.getallocatedblocks(),
        "Qt objects": len(window.findChildren(QObject)),
        "threads": len(list(Path("/proc/self/task").iterdir())),
    }


def check_growth(samples):
    """Compares the first third of the settled run with the last."""
    settled = samples[SETTLED_STEPS // SAMPLE_STEPS :]
    third = len(settled) // 3
    if not third:
        print("The run was too short to judge growth.")
        return
    for name in settled[0]:
        early = statistics.median(sample[name] for sample in settled[:third])
        late = statistics.median(sample[name] for sample in settled[-third:])
        print(f"{name}: {early:,.0f} early, {late:,.0f} late")
        assert late <= MOST_GROWTH * early, f"{name} grew"


def main(folder, steps, seed=1):
    choose_language()  # the system's, so that LANGUAGE=de tries German
    from random_user import RandomUser
    from snl_desktop.ui.app import Session, make_application

    faults, samples = [], []
    QLoggingCategory.setFilterRules("qt.text.font.db=false")  # for the reason in conftest.py
    qInstallMessageHandler(lambda kind, context, message: faults.append(message))
    sys.excepthook = lambda *error: (faults.append(error[1]), sys.__excepthook__(*error))
    session = Session(make_application())
    window = session.open_window()
    session.begin(None)
    try:
        with RandomUser(window, seed, folder) as user:
            for step in range(1, steps + 1):
                user.step()
                assert not faults, f"step {step}: {faults}"
                if step % SAMPLE_STEPS == 0:
                    samples.append(usage(window))
                if step % REPORT_STEPS == 0:
                    print(f"{step} steps: {samples[-1]}", flush=True)
            user.undo_everything()
    finally:
        session.end()
    assert not faults, faults
    assert not any(worker.isRunning() for worker in window.findChildren(Worker))
    assert not [thread for thread in threading.enumerate() if thread.name.startswith("snl-")]
    print("No crash, warning or leaked thread.")
    check_growth(samples)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as home:
        platformdirs.user_config_path = platformdirs.user_state_path = lambda *_: Path(home)
        main(Path(home), *map(int, sys.argv[1:]))
