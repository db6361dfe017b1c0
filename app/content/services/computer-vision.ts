import type { StartingText } from "~/domain/pages/schemas";

export const computerVision: StartingText<"service"> = {
  seo: {
    title: "Computer Vision for Inspection and Detection",
    description:
      "Computer vision systems that detect objects, spot defects, count stock and read labels from photos and live video.",
    keywords: [
      "computer vision",
      "object detection",
      "visual inspection",
      "image recognition",
      "OCR",
    ],
  },
  hero: {
    headline: "Give your cameras a job to do",
    lede: "Spot the defect, count the pallet and read the label, frame after frame, without tiring.",
    image: "/art/services/computer-vision.svg",
    imageAlt: "An eye with a dial for an iris picking out a fruit, a bottle and a mug",
  },
  feature: {
    heading: "Trained in your light, on your line",
    paragraphs: [
      "A demo that works on studio photos can fail under a flickering warehouse lamp. We collect images where the system will run, including the glare, the dust and the half-hidden box, and train on those.",
      "Camera position often matters as much as the model, so we advise on both. Clear cases are handled automatically; doubtful ones go to a person, whose answers improve the next version.",
    ],
    items: [
      "Object detection, counting and tracking",
      "Surface and assembly defect inspection",
      "Text recognition for labels and forms",
      "Automatic tagging of photo libraries",
      "On-device or cloud processing",
    ],
  },
  cta: { primary: "Start Your Project", secondary: "Explore Solutions" },
  benefits: [
    {
      icon: "eye",
      title: "Every item inspected",
      text: "Check the whole run instead of a sample, with the same attention at the end of a shift.",
    },
    {
      icon: "zap",
      title: "Answers at line speed",
      text: "Processing beside the camera flags a fault while the part is still within reach.",
    },
    {
      icon: "devices",
      title: "Your cameras first",
      text: "We test the equipment you own before suggesting anything new.",
    },
    {
      icon: "target",
      title: "A threshold you set",
      text: "Decide how strict to be, with the trade between misses and false rejects laid out.",
    },
    {
      icon: "file",
      title: "A picture for the record",
      text: "Each flag is saved with its image and time, ready for a supplier or an auditor.",
    },
    {
      icon: "shield",
      title: "Privacy in the frame",
      text: "Faces and license plates can be blurred before footage is stored.",
    },
  ],
  stats: [
    { value: "99%", label: "Detection rate" },
    { value: "1000+", label: "Objects recognized" },
  ],
  closing:
    "Send a few photos of a good item and a bad one, and we will tell you what a camera can catch.",
};
