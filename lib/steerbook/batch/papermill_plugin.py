"""What steerbook adds to papermill, which loads this module through an entry point.

Import papermill, not this module: papermill needs it whole in the middle of its own import.
"""

import re
from typing import Any

from jupyter_client.kernelspec import KernelSpecManager
from jupyter_client.manager import AsyncKernelManager
from papermill.engines import NBClientEngine
from papermill.translators import PythonTranslator, papermill_translators


class AnnotationAwareTranslator(PythonTranslator):  # type: ignore[misc]
    """papermill's own pattern misses `str | None` and `Literal["a"]`, and calls such parameters unknown."""

    PARAMETER_PATTERN = re.compile(
        r"^(?P<target>\w+)\s*(:\s*(?P<quote>[\"']?)(?P<annotation>[^=]+?)(?P=quote)\s*)?=\s*(?P<value>.*?)"
        r"(\s*#\s*(type:\s*(?P<type_comment>\S*)\s*)?(?P<help>.*))?$"
    )


class OwnInterpreterKernelManager(AsyncKernelManager):
    """With no folders to search, "python3" means the running interpreter, whatever the user has installed."""

    def __init__(self, **options: Any) -> None:
        specs = KernelSpecManager(kernel_dirs=[])
        super().__init__(kernel_spec_manager=specs, transport_encryption="auto", **options)


class BatchEngine(NBClientEngine):  # type: ignore[misc]
    """Runs on this interpreter, and saves neither paths nor widget state in the copy's metadata."""

    @classmethod
    def execute_notebook(cls, nb: Any, kernel_name: str, **options: Any) -> Any:
        del nb.metadata.papermill["input_path"], nb.metadata.papermill["output_path"]
        return super().execute_notebook(
            nb,
            kernel_name,
            kernel_manager_class=OwnInterpreterKernelManager,
            store_widget_state=False,
            **options,
        )


papermill_translators.register("python", AnnotationAwareTranslator)
