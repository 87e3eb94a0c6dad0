from tools.lock import Broken, Lock, describe

if __name__ == "__main__":
    lock = Lock()
    try:
        new = lock.record(describe.today())
    except Broken as broken:
        raise SystemExit(str(broken)) from None
    print(f"Facts added to format version {lock.version}: {len(new):,}")
