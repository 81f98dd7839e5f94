import os
import unittest

import torch

device_type = os.environ["TEST_DEVICE"]
HAS_FLASH = device_type == "cuda"


class Sums(unittest.TestCase):
    def test_passes(self) -> None:
        self.assertEqual(1 + 1, 2)

    def test_wrong_on_xpu(self) -> None:
        self.assertNotEqual(device_type, "xpu")

    @unittest.skipUnless(HAS_FLASH, "needs flash attention")
    def test_flash(self) -> None:
        self.assertEqual(device_type, "cuda")

    @unittest.expectedFailure
    def test_mended_everywhere(self) -> None:
        self.assertEqual(2 * 2, 4)

    def test_mixes_devices(self) -> None:
        left = torch.full(2, 1.0, device=device_type)
        right = torch.full(2, 2.0)
        self.assertEqual(left + right, torch.full(2, 3.0))


class Calibrated(unittest.TestCase):
    @classmethod
    def setUpClass(cls) -> None:
        assert device_type != "xpu"

    def test_offset(self) -> None:
        self.assertTrue(device_type)


class Narrow(unittest.TestCase):
    width = 1

    def test_fits(self) -> None:
        self.assertTrue(self.width == 1 or device_type != "xpu")


class Wide(Narrow):
    width = 2
