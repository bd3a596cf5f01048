"""Checks the installed kernel with Jupyter's own tools. `make notebook` runs this."""

import subprocess
import sys
import unittest
from pathlib import Path
from queue import Empty
from typing import Any

import jupyter_kernel_test
import nbformat
from jupyter_client.session import Session

PROJECT = Path(__file__).resolve().parent.parent
PATIENCE = 60


class Kernel(jupyter_kernel_test.KernelTests):
    kernel_name = "mini-octave"
    language_name = "octave"
    file_extension = ".m"
    code_hello_world = "disp('hello, world')"
    code_stderr = "fprintf(stderr, 'oops')"
    completion_samples = [{"text": "factori", "matches": ["factorial"]}]
    complete_code_samples = ["x = 1", "if x, end"]
    incomplete_code_samples = ["for k = 1:3", "x = [1 2"]
    invalid_code_samples = ["x = )"]
    code_generate_error = "error('no')"
    code_display_data = [{"code": "plot(1:3)", "mime": "image/png"}]
    code_inspect_sample = "linspace"
    code_clear_output = "clc"

    def printed(self, code: str) -> str:
        self.flush_channels()
        _, messages = self.execute_helper(code, timeout=PATIENCE)
        return "".join(message["content"].get("text", "") for message in messages)

    def reply(self) -> Any:
        return self.kc.get_shell_msg(timeout=PATIENCE)["content"]

    def next_broadcast(self, kind: str) -> Any:
        while (message := self.kc.get_iopub_msg(timeout=PATIENCE))["msg_type"] != kind:
            pass
        return message["content"]

    def finish(self) -> None:
        while self.next_broadcast("status")["execution_state"] != "idle":
            pass

    def test_output_streams_and_interrupt_keeps_variables(self) -> None:
        self.flush_channels()
        self.kc.execute("kept = 7; disp go; while true, end")
        self.assertEqual(self.next_broadcast("stream")["text"], "go\n")
        self.km.interrupt_kernel()
        self.assertEqual(self.reply()["evalue"], "interrupted")
        self.finish()
        self.assertEqual(self.printed("kept"), "kept = 7\n")

    def test_input(self) -> None:
        self.kc.execute("age = input('Age? ');", allow_stdin=True)
        self.assertEqual(self.kc.get_stdin_msg(timeout=PATIENCE)["content"]["prompt"], "Age? ")
        self.kc.input("6 * 7")
        self.assertEqual(self.reply()["status"], "ok")
        self.finish()
        self.assertEqual(self.printed("age"), "age = 42\n")

    def test_character_split_between_writes(self) -> None:
        self.assertEqual(self.printed("for c = 'é', fputs(stdout, c); pause(0.1); end"), "é")

    def test_wrong_signature_is_ignored(self) -> None:
        self.flush_channels()
        Session(key=b"wrong").send(self.kc.shell_channel.socket, "execute_request", {"code": "forged = 1;"})
        self.assertEqual(self.printed("disp(exist('forged'))"), "0\n")
        self.assertRaises(Empty, self.kc.get_shell_msg, timeout=0.2)


class Regression(unittest.TestCase):
    def test_runs_with_its_figures(self) -> None:
        convert = [sys.executable, "-m", "nbconvert", "--execute", "--to", "notebook", "--stdout"]
        text = subprocess.check_output([*convert, PROJECT / "scripts/ex1.ipynb"], text=True)
        outputs = [out for cell in nbformat.reads(text, 4).cells for out in cell.get("outputs", [])]
        self.assertEqual(sum("image/png" in out.get("data", {}) for out in outputs), 4)
        printed = "".join(out.get("text", "") for out in outputs)
        self.assertEqual(printed, (PROJECT / "tests/scripts/ex1.out").read_text())


if __name__ == "__main__":
    unittest.main()
