"""As much of PyTorch as it takes to mix up devices."""

from dataclasses import dataclass, field


@dataclass
class Tensor:
    values: list[float]
    device: str = field(compare=False)

    def __add__(self, other: "Tensor") -> "Tensor":
        if other.device != self.device:
            raise RuntimeError(
                "Expected all tensors to be on the same device, but found at least two "
                f"devices, {self.device} and {other.device}!"
            )
        return Tensor([a + b for a, b in zip(self.values, other.values)], self.device)


def full(size: int, value: float, device: str = "cpu") -> Tensor:
    return Tensor([value] * size, device)
