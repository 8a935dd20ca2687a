"""Reading the 300-page book, against bare pypdf. Each figure is the best of three fresh processes."""

import subprocess
import sys

from benchmarks.corpus import corpus_folder

RUNS = 3
MEASURE = """
import resource, sys, time
start = time.perf_counter()
{imports}
imported = time.perf_counter()
{work}
end = time.perf_counter()
peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * (1 if sys.platform == "darwin" else 1024)
print(end - start, end - imported, peak / 1e6)
"""
PYPDF = MEASURE.format(
    imports="import pypdf", work="[page.extract_text() for page in pypdf.PdfReader(sys.argv[1]).pages]"
)
STUDIO = MEASURE.format(
    imports="import mcq_studio.documents.pdf.reader\n"
    "from mcq_studio.documents import choose_passages, read_document",
    work="assert choose_passages([read_document(sys.argv[1], pages=sys.argv[2])])",
)


def measure(label: str, program: str, pages: str = "") -> tuple[float, float]:
    """Seconds with imports, and without."""
    command = [sys.executable, "-c", program, str(corpus_folder() / "documents/en-book-300-pages.pdf"), pages]
    outputs = (
        subprocess.run(command, capture_output=True, text=True, check=True).stdout for _ in range(RUNS)
    )
    total, work, megabytes = min(tuple(map(float, output.split())) for output in outputs)
    print(f"{label:<26}{total:>10.2f}{work:>10.2f}{megabytes:>9.0f}")
    return total, work


def main() -> None:
    print(f"{'':<26}{'total, s':>10}{'work, s':>10}{'peak MB':>9}")
    bare, _ = measure("pypdf, 300 pages", PYPDF)
    whole, whole_work = measure("studio, 300 pages", STUDIO)
    measure("studio, 40 pages", STUDIO, "101-140")
    _, tenth_work = measure("studio, 30 pages", STUDIO, "101-130")
    measure("studio, 1 page", STUDIO, "101")
    print(f"Against pypdf: {whole / bare:.2f} times (aim: under 2, and under 500 MB)")
    print(f"Ten times the pages, without imports: {whole_work / tenth_work:.1f} times (aim: at most 12)")


if __name__ == "__main__":
    main()
