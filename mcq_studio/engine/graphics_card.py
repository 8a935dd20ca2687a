"""Which GPU this computer has, whatever llama.cpp was built for.

Set-up runs this file before anything is installed, so it imports only the standard library.
"""

import os
import platform
import shutil
from pathlib import Path

_AMD_VENDOR_ID = "0x1002"


def gpu_maker() -> str:
    """Apple, NVIDIA or AMD. Empty when there is no GPU that is likely to beat the processor."""
    if platform.system() == "Darwin":
        return "Apple" if platform.machine() == "arm64" else ""
    if shutil.which("nvidia-smi"):
        return "NVIDIA"
    if platform.system() == "Windows":
        return "AMD" if Path(os.environ["SYSTEMROOT"], "System32", "atiadlxx.dll").exists() else ""
    vendors = Path("/sys/class/drm").glob("card*/device/vendor")
    return "AMD" if any(vendor.read_text().strip() == _AMD_VENDOR_ID for vendor in vendors) else ""
